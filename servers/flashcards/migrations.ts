const INDEX_CARD = `
  INSERT INTO card_backlog VALUES (NEW.id);
  INSERT INTO card_tags SELECT DISTINCT name_key(value), NEW.id FROM json_each(NEW.tags);`;

const FORGET_CARD = `
  DELETE FROM card_backlog WHERE id = OLD.id;
  DELETE FROM card_text WHERE id = OLD.id;
  DELETE FROM card_tags WHERE card_id = OLD.id AND tag IN (SELECT name_key(value) FROM json_each(OLD.tags));`;

const tally = (row: 'NEW' | 'OLD', step: 1 | -1): string => `
  INSERT INTO review_days VALUES (
    ${row}.day, ${row}.deck_id, ${step}, ${step} * (${row}.quality >= 3),
    ${step} * (${row}.kind = 'new'), ${step} * (${row}.kind = 'due'), ${step} * ifnull(${row}.milliseconds, 0)
  ) ON CONFLICT DO UPDATE SET
    reviews = reviews + excluded.reviews, passed = passed + excluded.passed, new = new + excluded.new,
    due = due + excluded.due, milliseconds = milliseconds + excluded.milliseconds;`;

const DROP_EMPTY_DAY = 'DELETE FROM review_days WHERE day = OLD.day AND deck_id = OLD.deck_id AND reviews = 0;';

/** Tables that are derived from the others, so that searches and statistics never read every card or review. */
export const derivedTables = ['card_backlog', 'card_text', 'card_tags', 'review_days'];

export const migrations = [
  `
  CREATE TABLE decks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    parent_id INTEGER REFERENCES decks,
    name TEXT NOT NULL, -- the whole path: Spanish::Verbs
    name_key TEXT NOT NULL UNIQUE,
    description TEXT,
    tags TEXT NOT NULL DEFAULT '[]',
    new_per_day INTEGER NOT NULL DEFAULT 20,
    reviews_per_day INTEGER NOT NULL DEFAULT 200,
    scheduler TEXT NOT NULL DEFAULT 'sm2',
    target_retention REAL NOT NULL DEFAULT 0.9
  ) STRICT;
  CREATE INDEX decks_by_parent ON decks (parent_id);

  CREATE TABLE cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    deck_id INTEGER NOT NULL REFERENCES decks,
    guid TEXT NOT NULL,
    template INTEGER NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    suspended INTEGER NOT NULL,
    flagged INTEGER NOT NULL,
    due_date TEXT NOT NULL,
    interval_days INTEGER NOT NULL,
    ease INTEGER NOT NULL,
    repetitions INTEGER NOT NULL,
    lapses INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    failed_on TEXT,
    reviewed_at INTEGER,
    fingerprint INTEGER NOT NULL,
    tags TEXT NOT NULL,
    front TEXT NOT NULL,
    back TEXT NOT NULL,
    notes TEXT,
    cloze_text TEXT,
    cloze_extra TEXT,
    front_html TEXT,
    back_html TEXT,
    UNIQUE (guid, template)
  ) STRICT;
  CREATE INDEX cards_by_queue ON cards (deck_id, suspended, state, due_date);
  CREATE INDEX cards_by_content ON cards (fingerprint);
  CREATE INDEX cards_failed ON cards (failed_on) WHERE failed_on IS NOT NULL;
  CREATE INDEX cards_flagged ON cards (deck_id) WHERE flagged;
  CREATE INDEX cards_by_failures ON cards (failures DESC, ease, deck_id) WHERE failures > 0;

  -- No foreign keys: history outlives its card and deck, and finds the card again if it is imported anew.
  CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guid TEXT NOT NULL,
    template INTEGER NOT NULL,
    deck_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    day TEXT NOT NULL,
    quality INTEGER NOT NULL,
    kind TEXT NOT NULL,
    previous_interval INTEGER NOT NULL,
    milliseconds INTEGER,
    session_id TEXT,
    notes TEXT,
    UNIQUE (guid, template, at)
  ) STRICT;
  CREATE INDEX reviews_by_time ON reviews (at);
  CREATE INDEX reviews_by_session ON reviews (session_id, at) WHERE session_id IS NOT NULL;

  -- A card is in the backlog until its words are indexed, which would slow an import down.
  CREATE TABLE card_backlog (id INTEGER PRIMARY KEY) STRICT;
  CREATE TABLE card_text (id INTEGER PRIMARY KEY, folded TEXT NOT NULL) STRICT;
  CREATE VIRTUAL TABLE card_trigrams USING fts5(
    words, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1'
  );
  CREATE TRIGGER text_removed AFTER DELETE ON card_text BEGIN DELETE FROM card_trigrams WHERE rowid = OLD.id; END;
  CREATE TABLE card_tags (tag TEXT, card_id INTEGER, PRIMARY KEY (tag, card_id)) STRICT, WITHOUT ROWID;
  CREATE TRIGGER card_added AFTER INSERT ON cards BEGIN ${INDEX_CARD} END;
  CREATE TRIGGER card_removed AFTER DELETE ON cards BEGIN ${FORGET_CARD} END;
  CREATE TRIGGER card_reworded AFTER UPDATE OF front, back, notes, tags ON cards BEGIN ${FORGET_CARD} ${INDEX_CARD} END;

  CREATE TABLE review_days (
    day TEXT,
    deck_id INTEGER,
    reviews INTEGER NOT NULL,
    passed INTEGER NOT NULL,
    new INTEGER NOT NULL,
    due INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    PRIMARY KEY (day, deck_id)
  ) STRICT, WITHOUT ROWID;
  CREATE TRIGGER review_added AFTER INSERT ON reviews BEGIN ${tally('NEW', 1)} END;
  CREATE TRIGGER review_removed AFTER DELETE ON reviews BEGIN ${tally('OLD', -1)} ${DROP_EMPTY_DAY} END;
  CREATE TRIGGER review_moved AFTER UPDATE ON reviews BEGIN ${tally('OLD', -1)} ${tally('NEW', 1)} ${DROP_EMPTY_DAY} END;
  `,
];
