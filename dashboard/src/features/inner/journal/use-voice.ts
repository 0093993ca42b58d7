import { useEffect, useState } from "react";
import { setMurmuring } from "@/features/presence/use-presence";
import type { Musing } from "./waking";

/** Plays musings in order while the owner listens. One that is withdrawn stops at once. */
export function useVoice(musings: readonly Musing[]) {
  const [isListening, setListening] = useState(false);
  const [said, setSaid] = useState<readonly string[]>([]);
  const [hasFailed, setFailed] = useState(false);
  // One element throughout, since a phone lets only the one that was tapped for make a sound.
  const [audio] = useState(() => new Audio());
  const next = isListening
    ? musings.find((one) => one.speech && !said.includes(one.id))
    : undefined;
  const { id, speech } = next ?? {};

  useEffect(() => {
    if (!id || !speech) return;
    const fail = () => {
      setFailed(true);
      setListening(false);
    };
    audio.onended = () => setSaid((before) => [...before, id]);
    audio.onerror = fail;
    audio.src = speech;
    audio.play().catch(({ name }: Error) => name !== "AbortError" && fail());
    setMurmuring(true);
    return () => {
      audio.onended = audio.onerror = null;
      audio.pause();
      setMurmuring(false);
    };
  }, [audio, id, speech]);

  function toggle() {
    const isAllSaid = musings.every((one) => !one.speech || said.includes(one.id));
    if (isAllSaid) setSaid([]);
    audio.load(); // In the tap, which is what unlocks it.
    setFailed(false);
    setListening(!isListening);
  }

  return { isListening, hasFailed, saying: id, toggle };
}
