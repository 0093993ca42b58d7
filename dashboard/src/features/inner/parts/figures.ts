export const percent = (share: number) => `${Math.round(100 * share)}%`;

export const level = (value: number) => value.toFixed(2);

export function signed(value: number): string {
  const size = Math.abs(value).toFixed(2);
  return Number(size) ? (value > 0 ? "+" : "−") + size : size;
}
