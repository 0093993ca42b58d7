import { useCallback, useEffect, useReducer, useRef, useState } from "react";
import { http } from "@/api/client";
import { useOnForgetting } from "@/lib/forgetting";
import { Call, HUNG_UP } from "./call";
import { type Message, written } from "./transcript";

export type Phase = "off" | "connecting" | "listening" | "hearing" | "thinking" | "speaking";
export type Talk = ReturnType<typeof useTalk>;

export const INSECURE =
  "A browser gives the microphone only to HTTPS pages and to localhost. Open this page at " +
  "localhost on Annie's machine, or put an HTTPS proxy before her, as docs/deploying.md shows.";

const MICROPHONE_PROBLEMS: Record<string, string> = {
  NotAllowedError: "The microphone is blocked. Allow it for this page, then tap again.",
  NotFoundError: "This device has no microphone.",
  NotReadableError: "The microphone cannot be opened. Another program may be using it.",
};
const PHASES: Partial<Record<Message["type"], Phase>> = {
  ready: "listening",
  flush: "hearing",
  heard: "thinking",
  done: "listening",
};

/** The page's call. Leaving the page hangs up. */
export function useTalk() {
  const call = useRef<Call>(null);
  const orb = useRef<HTMLButtonElement>(null);
  const [phase, setPhase] = useState<Phase>("off");
  const [problem, setProblem] = useState("");
  const [lines, write] = useReducer(written, []);
  const clear = () => write({ type: "clear" });
  useOnForgetting(clear);

  const hangUp = useCallback((why = "") => {
    call.current?.close();
    call.current = null;
    orb.current?.style.removeProperty("--level");
    setPhase("off");
    setProblem(why);
  }, []);
  useEffect(() => hangUp, [hangUp]);

  async function dial() {
    if (!isSecureContext) return setProblem(INSECURE);
    const opening = new Call({
      message(message) {
        setPhase((before) => PHASES[message.type] ?? before);
        if (message.type === "voiceless") sayHere("My voice isn't working.", opening);
        write(message);
      },
      sound: (isPlaying) => setPhase(isPlaying ? "speaking" : "listening"),
      // Sixty times a second, so not through React.
      level: (level) => orb.current?.style.setProperty("--level", String(Math.sqrt(level))),
      ended(code, reason) {
        hangUp(reason || "The connection to Annie was lost.");
        if (code !== HUNG_UP) sayHere("I've lost the connection.", opening);
      },
    });
    call.current = opening;
    setPhase("connecting");
    setProblem("");
    try {
      await http.GET("/v1/creatures"); // A refused socket does not tell a page why.
      if (call.current === opening) await opening.open();
    } catch (error) {
      const { name, message } = error as Error;
      if (call.current === opening) hangUp(MICROPHONE_PROBLEMS[name] ?? message);
    }
  }

  const hush = () => call.current?.interrupt();
  const tap = () => (call.current ? hush() : void dial());
  return { phase, problem, lines, orb, tap, hush, hangUp, clear };
}

/** For when her own voice is out of reach. The browser's other voices send the text to its maker. */
function sayHere(text: string, call: Call): void {
  const voices = window.speechSynthesis?.getVoices();
  const voice = voices?.find(({ localService, lang }) => localService && lang.startsWith("en"));
  if (!voice) return;
  const unmute = () => {
    call.isMuted = false;
  };
  call.isMuted = true;
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.speak(Object.assign(utterance, { voice, onend: unmute, onerror: unmute }));
}
