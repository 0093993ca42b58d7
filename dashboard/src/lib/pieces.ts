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

/** The named events of a server-sent stream, whose data is JSON. */
export async function* eventsOf(body: ReadableStream<Uint8Array<ArrayBuffer>>) {
  for await (const blocks of piecesOf(body, "\n\n")) {
    for (const block of blocks) {
      const [, name, json] = /^event: (\w+)\ndata: (.*)/s.exec(block) ?? [];
      if (json) yield { name, data: JSON.parse(json) };
    }
  }
}
