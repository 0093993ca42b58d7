import { useEffect, useState } from "react";
import layout from "@/components/layout.module.css";
import { Panel } from "@/components/page";
import { Some } from "@/components/some";
import { counted } from "@/lib/words";
import styles from "./import.module.css";
import { UploadItem } from "./upload-item";
import { add, isUnderWay, useUploads } from "./uploads";

export function ImportPage() {
  const uploads = useUploads();
  const isDragging = useDrops();
  const left = uploads.filter(isUnderWay).length;
  const failed = uploads.filter(({ stage }) => stage === "failed").length;
  const outcome = failed ? `${counted(failed, "file")} not imported` : "All done";
  return (
    <div className={layout.narrow}>
      <label className={styles.zone} data-dragging={isDragging}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M12 3v12m-5-5 5 5 5-5M4 16v4h16v-4" />
        </svg>
        <strong>{isDragging ? "Let go to import" : "Choose files, or drop them here"}</strong>
        <span className="quiet">
          Exports of WhatsApp, Telegram, ChatGPT and Omi; notes, PDF and Word; subtitles;
          recordings; or a zip of them. Up to 2 GB each. Importing a file again stores nothing
          twice.
        </span>
        <input
          className="unseen"
          type="file"
          multiple
          onChange={({ target }) => {
            add([...(target.files ?? [])]);
            target.value = "";
          }}
        />
      </label>
      {uploads.length > 0 && (
        <Panel
          title="Files"
          aside={
            <span className="quiet" role="status">
              {left ? `${counted(left, "file")} to go` : outcome}
            </span>
          }
        >
          <Some of={uploads} step={50}>
            {(upload) => <UploadItem key={upload.id} upload={upload} />}
          </Some>
        </Panel>
      )}
    </div>
  );
}

/** Anywhere on the page, since a browser leaves it for a file that is dropped beside the target. */
function useDrops(): boolean {
  const [isDragging, setIsDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setIsDragging(event.type === "dragover" || event.relatedTarget !== null);
      if (event.type === "drop") add([...event.dataTransfer.files]);
    };
    for (const name of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(name, follow, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isDragging;
}
