import type { Schemas } from "@/api/client";
import layout from "@/components/layout.module.css";
import { Some } from "@/components/some";
import { counted } from "@/lib/words";
import { AnswerForm, FORMATS } from "./answer-form";
import styles from "./import.module.css";
import { inPlainWords } from "./questions";
import type { Upload } from "./uploads";

const MOST_NAMED = 5;

export function UploadItem({ upload }: { upload: Upload }) {
  return (
    <li className={styles.upload}>
      <div className={layout.spread}>
        <h3 dir="auto">{upload.file.name}</h3>
        <span className="tag">{stageOf(upload)}</span>
      </div>
      {upload.stage === "sending" && (
        <progress aria-label="Progress" value={upload.share < 1 ? upload.share : undefined} />
      )}
      {upload.stage === "failed" && (
        <>
          <p className="failure">{inPlainWords(upload.cause)}</p>
          {!upload.isFinal && <AnswerForm upload={upload} messages={[upload.cause]} />}
        </>
      )}
      {upload.stage === "done" && (
        <>
          <Report {...upload.report} name={upload.file.name} />
          <AnswerForm
            upload={upload}
            messages={upload.report.files.flatMap((file) => [...file.errors, ...file.notes])}
          />
        </>
      )}
    </li>
  );
}

function stageOf(upload: Upload): string {
  switch (upload.stage) {
    case "waiting":
      return "Waiting";
    case "sending":
      return upload.share < 1 ? `Sending ${Math.floor(upload.share * 100)}%` : "Reading";
    case "failed":
      return "Not imported";
    case "done":
      return upload.report.files.some((file) => file.errors.length)
        ? "Partly imported"
        : "Imported";
  }
}

function Report({ files, skipped, name }: Schemas["ImportReport"] & { name: string }) {
  const faultyFirst = files.toSorted((a, b) => b.errors.length - a.errors.length);
  const inner = (path: string) => path.replace(`${name}/`, "");
  const unnamed = skipped.length - MOST_NAMED;
  return (
    <>
      <Some of={faultyFirst}>
        {(file) => (
          <li key={file.name} className={styles.member}>
            {file.name !== name && <h4 dir="auto">{inner(file.name)}</h4>}
            {file.format && <p>{tallyOf(file, FORMATS[file.format])}</p>}
            {[...new Set(file.notes)].map((note) => (
              <p key={note} className="quiet">
                {inPlainWords(note)}
              </p>
            ))}
            {[...new Set(file.errors)].map((error) => (
              <p key={error} className="failure">
                {inPlainWords(error)}
              </p>
            ))}
          </li>
        )}
      </Some>
      {skipped.length > 0 && (
        <p className="quiet">
          Passed over, as kinds that she does not read:{" "}
          {skipped.slice(0, MOST_NAMED).map(inner).join(", ")}
          {unnamed > 0 && ` and ${unnamed.toLocaleString()} more`}.
        </p>
      )}
    </>
  );
}

function tallyOf({ stored, duplicates, left_out }: Schemas["FileReport"], format: string): string {
  const left = Object.entries(left_out).map(([kind, count]) => `${kind} (${count})`);
  const parts = [
    format,
    `${counted(stored, "line")} remembered`,
    duplicates > 0 && `${duplicates.toLocaleString()} already known or forgotten`,
    left.length > 0 && `left out: ${left.join(", ")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
