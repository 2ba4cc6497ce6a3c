export const migrations = [
  `CREATE TABLE habits (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     name TEXT NOT NULL,
     name_key TEXT NOT NULL UNIQUE,
     description TEXT,
     target_per_week INTEGER NOT NULL,
     target_per_day REAL,
     unit TEXT,
     archived INTEGER NOT NULL DEFAULT 0,
     created_on TEXT NOT NULL
   ) STRICT;

   -- One table, because the four types share one id space and one timeline. NULL means unknown.
   CREATE TABLE logs (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     type TEXT NOT NULL CHECK (type IN ('habit', 'workout', 'meal', 'measurement')),
     date TEXT NOT NULL,
     habit_id INTEGER REFERENCES habits ON DELETE CASCADE CHECK ((habit_id IS NOT NULL) = (type = 'habit')),
     value REAL,
     activity TEXT,
     duration_minutes REAL,
     intensity TEXT,
     distance_km REAL,
     description TEXT,
     meal_type TEXT,
     calories REAL,
     protein_g REAL,
     carbs_g REAL,
     fat_g REAL,
     weight_kg REAL,
     body_fat_pct REAL,
     waist_cm REAL,
     notes TEXT
   ) STRICT;
   CREATE INDEX logs_by_date ON logs (date);
   CREATE INDEX logs_by_type ON logs (type, date);
   CREATE INDEX logs_by_habit ON logs (habit_id, date, value) WHERE habit_id IS NOT NULL;`,
];
