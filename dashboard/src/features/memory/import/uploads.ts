import { useSyncExternalStore } from "react";
import { queries, type Schemas } from "@/api/client";
import { FORGOTTEN } from "@/lib/copies";
import { readers } from "@/lib/readers";

const MOST_BYTES = 2_000_000_000;

export type Answers = Record<string, string>;

export type Upload = { id: number; file: File; answers: Answers } & (
  | { stage: "waiting" }
  | { stage: "sending"; share: number }
  | { stage: "done"; report: Schemas["ImportReport"] }
  // If it is final, no answer can help.
  | { stage: "failed"; cause: string; isFinal: boolean }
);

// Outside React, so that files go on being imported while another page is looked at.
let uploads: Upload[] = [];
let lastId = 0;
const { subscribe, tell } = readers();

export function useUploads(): Upload[] {
  return useSyncExternalStore(subscribe, () => uploads);
}

export function add(files: File[]): void {
  const added = files.map(
    (file): Upload => ({ id: ++lastId, file, answers: {}, stage: "waiting" }),
  );
  publish([...added, ...uploads]);
}

export function retry({ id, file }: Upload, answers: Answers): void {
  replace({ id, file, answers, stage: "waiting" });
}

export const isUnderWay = ({ stage }: Upload) => stage === "waiting" || stage === "sending";

function replace(changed: Upload): void {
  publish(uploads.map((upload) => (upload.id === changed.id ? changed : upload)));
}

/** One file at a time, since a home server reads no faster for being given several. */
function publish(next: Upload[]): void {
  uploads = next;
  tell();
  const waiting = uploads.find(({ stage }) => stage === "waiting");
  if (waiting && !uploads.some(({ stage }) => stage === "sending")) void run(waiting);
}

async function run({ id, file, answers }: Upload): Promise<void> {
  const upload = { id, file, answers };
  const progress = (share: number) => replace({ ...upload, stage: "sending", share });
  const fail = (cause: string, isFinal: boolean) =>
    replace({ ...upload, stage: "failed", cause: cause.replace(`${file.name}: `, ""), isFinal });
  progress(0);
  const obstacle = await obstacleTo(file);
  if (obstacle) return fail(obstacle, true);
  const { status, response } = await post(file, answers, progress);
  if (status === 200 && response) replace({ ...upload, stage: "done", report: response });
  else if (status === 413) fail(response?.detail ?? "It is too large for the proxy.", true);
  else fail(response?.detail ?? "Annie does not answer. Trying again stores nothing twice.", false);
  void queries.invalidateQueries();
}

/** A browser reports either of these only as a broken connection. */
async function obstacleTo(file: File): Promise<string | undefined> {
  if (file.size > MOST_BYTES) return "It is larger than 2 GB. Import it with “annie import”.";
  try {
    await (file.size ? file.slice(0, 1) : file).arrayBuffer();
  } catch {
    return "It is a folder, or has changed since it was chosen. Zip a folder first.";
  }
}

/** `fetch` cannot tell how much has been sent. */
function post(file: File, answers: Answers, progress: (share: number) => void) {
  const form = new FormData();
  for (const [name, value] of Object.entries(answers)) if (value) form.set(name, value);
  form.set("modified", new Date(file.lastModified).toISOString());
  form.set("file", file);
  return new Promise<XMLHttpRequest>((resolve) => {
    const request = new XMLHttpRequest();
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => progress(loaded / total);
    request.onloadend = () => resolve(request);
    request.open("POST", "/v1/imports");
    request.send(form);
  });
}

addEventListener("beforeunload", (event) => uploads.some(isUnderWay) && event.preventDefault());
// A report names files and speakers.
addEventListener(FORGOTTEN, () => publish(uploads.filter(isUnderWay)));
