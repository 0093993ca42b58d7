import { useId, useState } from "react";
import type { Schemas } from "@/api/client";
import layout from "@/components/layout.module.css";
import { Field, Tick } from "../parts/fields";
import styles from "./import.module.css";
import { askedIn, namesIn, type Option } from "./questions";
import { type Answers, retry, type Upload } from "./uploads";

export const FORMATS: Record<NonNullable<Schemas["FileReport"]["format"]>, string> = {
  whatsapp: "WhatsApp chat",
  telegram: "Telegram export",
  chatgpt: "ChatGPT export",
  omi: "Omi export",
  subtitles: "Subtitles",
  jsonl: "JSON Lines",
  markdown: "Markdown",
  text: "Plain text",
  pdf: "PDF",
  word: "Word document",
  calendar: "Calendar",
  mail: "Mail",
  audio: "Recording",
};
const ORDERS = { dmy: "Day first", mdy: "Month first", ymd: "Year first" };
const ENCODINGS = ["windows-1252", "windows-1251", "utf-16le", "utf-16be", "shift_jis", "gbk"];

/** Shows the fields that the importer asked for, and the rest on request. */
export function AnswerForm({ upload, messages }: { upload: Upload; messages: string[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const asked = askedIn(messages);
  const given = (name: string) => ({ name, defaultValue: upload.answers[name] });
  const shows = (option: Option) => showsAll || asked.has(option);
  const isAsking = showsAll || asked.size > 0;
  const isZip = /\.zip$/i.test(upload.file.name);
  const again = (form: FormData) =>
    retry(upload, {
      ...upload.answers,
      ...(showsAll && { mine: "" }),
      ...(Object.fromEntries(form) as Answers),
    });

  return (
    <form className={styles.answers} action={again}>
      {shows("me") && (
        <Field label="Which name is yours?">
          <Suggesting {...given("me")} among={namesIn(messages)} />
        </Field>
      )}
      {shows("date-order") && (
        <Field label="How are its dates written?">
          <Choice {...given("date_order")} among={ORDERS} />
        </Field>
      )}
      {shows("date") && (
        <Field label="When is it from?">
          <input {...given("date")} type="date" />
        </Field>
      )}
      {shows("encoding") && (
        <Field label="Its encoding">
          <Suggesting {...given("encoding")} among={ENCODINGS} />
        </Field>
      )}
      {shows("format") && (
        <Field label="Read it as">
          <Choice {...given("format")} among={FORMATS} />
        </Field>
      )}
      {showsAll && (
        <Tick name="mine" value="true" defaultChecked={Boolean(upload.answers.mine)}>
          Words with no speaker are mine
        </Tick>
      )}
      {(isAsking || upload.stage === "failed") && <button type="submit">Import again</button>}
      {!showsAll && (
        <button type="button" className={layout.plain} onClick={() => setShowsAll(true)}>
          Options
        </button>
      )}
      {isZip && isAsking && <p className="quiet">An answer applies to every file in the zip.</p>}
      {upload.stage === "done" && shows("date-order") && (
        <p className="quiet">
          A chat that is read with its dates in another order is stored twice.
        </p>
      )}
    </form>
  );
}

type Given = { name: string; defaultValue?: string };

function Choice({ among, ...given }: Given & { among: Record<string, string> }) {
  return (
    <select {...given}>
      <option value="">Not chosen</option>
      {Object.entries(among).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

function Suggesting({ among, ...given }: Given & { among: string[] }) {
  const id = useId();
  return (
    <>
      <input {...given} list={id} dir="auto" autoComplete="off" />
      <datalist id={id}>
        {among.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </>
  );
}
