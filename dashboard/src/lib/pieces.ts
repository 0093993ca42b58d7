/** A stream's text, cut at each separator: the pieces that each read completes. */
export async function* piecesOf(body: ReadableStream<Uint8Array<ArrayBuffer>>, separator: string) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (true) {
    // A broken connection is an end like any other.
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) return;
    const pieces = (rest + value).split(separator);
    rest = pieces.pop() ?? "";
    yield pieces;
  }
}

/** The named events among a server-sent stream's blocks. Their data is JSON. */
export function eventsIn(blocks: readonly string[]) {
  return blocks.flatMap((block) => {
    const [, name, json] = /^event: (\w+)\ndata: (.*)/s.exec(block) ?? [];
    return json ? [{ name, data: JSON.parse(json) }] : [];
  });
}

export async function* eventsOf(body: ReadableStream<Uint8Array<ArrayBuffer>>) {
  for await (const blocks of piecesOf(body, "\n\n")) yield* eventsIn(blocks);
}
