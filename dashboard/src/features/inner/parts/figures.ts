export const percent = (share: number) => `${Math.round(100 * share)}%`;

export const times = (count: number) => ["once", "twice"][count - 1] ?? `${count} times`;

export const level = (value: number) => value.toFixed(2);

export function signed(value: number): string {
  const size = Math.abs(value).toFixed(2);
  return Number(size) ? (value > 0 ? "+" : "−") + size : size;
}
