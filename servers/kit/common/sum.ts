export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function sumBy<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return sum(items.map((item) => amount(item)));
}
