export const entityAddress = (id: string) => `/memory/entities/${encodeURIComponent(id)}`;
export const conversationAddress = (id: string) =>
  `/memory/conversations/${encodeURIComponent(id)}`;
export const graphAddress = (around: string[]) =>
  `/memory/graph#${new URLSearchParams({ around: around.join(" ") })}`;

export function idIn(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
