import { useRef, useState } from "react";
import type { Schemas } from "@/api/client";
import { Folded } from "@/components/bubble";
import { Marked } from "@/components/marked";
import { Panel } from "@/components/page";
import { counted } from "@/lib/words";
import { Notice } from "../parts/notice";
import { Editor } from "./editor";
import styles from "./identity.module.css";

export function Document({ identity }: { identity: Schemas["Identity"] }) {
  const { text, version, tokens, problem, rules } = identity;
  const [isEditing, setEditing] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const checkable = rules.filter(({ checks }) => checks.length);
  const edit = (
    <button ref={opener} type="button" aria-expanded={isEditing} onClick={() => setEditing(true)}>
      Edit
    </button>
  );
  function close() {
    setEditing(false);
    opener.current?.focus();
  }
  return (
    <Panel title="Who she is" aside={edit}>
      <p className="quiet">
        <code>IDENTITY.md</code> is yours to edit, here or in any editor. Version {version} opens
        every prompt, with about {counted(tokens, "token")}.
      </p>
      {problem && <Notice>{problem}</Notice>}
      {isEditing ? <Editor identity={identity} onClose={close} /> : <Text text={text} />}
      <Folded
        summary={`Code can check ${checkable.length} of its ${counted(rules.length, "sentence")}`}
      >
        <ul className="list">
          {checkable.map((rule) => (
            <li key={rule.text}>
              <p dir="auto">{rule.text}</p>
              <p className="quiet">Checked: {rule.checks.join("; ")}</p>
            </li>
          ))}
        </ul>
      </Folded>
    </Panel>
  );
}

/** As a prompt has it, without comments. Beyond headings and bullets, markup stays as typed. */
function Text({ text }: { text: string }) {
  const prompt = text.replace(/<!--.*?-->/gs, "").trim();
  const blocks = prompt.split(/\n\s*\n|\n(?=#+ |\s*[-*] )|(?<=^#+ .*)\n/m);
  return (
    <div className={styles.text}>
      {blocks.map((block, index) => {
        const key = `${index} ${block}`;
        const [, heading, bullet, words = ""] = /^(?:(#+ )|\s*([-*] ))?(.*)/s.exec(block) ?? [];
        const Tag = heading ? "h3" : "p";
        return (
          <Tag key={key} dir="auto" data-bullet={bullet && true}>
            <Marked text={words} />
          </Tag>
        );
      })}
    </div>
  );
}
