import { useEffect, useState } from 'react';

/** `value`, once it has stood still for a moment: for searching as the user types. */
export function useDebounced<Value>(value: Value, waitMs: number = 80): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), waitMs);
    return () => clearTimeout(timer);
  }, [value, waitMs]);
  return settled;
}
