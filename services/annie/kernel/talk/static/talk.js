import { Call } from "./call.js";

const STATUS = {
  off: "Tap to talk",
  connecting: "Waking her…",
  listening: "Listening",
  hearing: "Hearing you",
  thinking: "Thinking…",
  speaking: "Speaking",
};
const INSECURE =
  "A browser gives the microphone only to HTTPS pages and to localhost. See docs/talk.md.";
const MICROPHONE_PROBLEMS = {
  NotAllowedError: "The microphone is blocked. Allow it for this page, then tap again.",
  NotFoundError: "This device has no microphone.",
};

const element = (id) => document.getElementById(id);
const turns = element("turns");
let call = null;

function enter(state) {
  document.body.dataset.state = state;
  element("status").textContent = STATUS[state];
}

function show(problem = "") {
  const signedIn = sessionStorage.getItem("token") !== null;
  element("sign-in").hidden = signedIn;
  element("controls").hidden = !signedIn;
  element("problem").textContent = problem;
}

async function request(path, body) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${sessionStorage.getItem("token")}` },
    body: body && JSON.stringify(body),
  }).catch(() => Promise.reject(new Error("Annie does not answer.")));
  if (response.status === 401) {
    sessionStorage.removeItem("token");
    throw new Error("That is not this Annie's token.");
  }
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.detail);
  return reply;
}

// What was heard or remembered is only ever set as text.
function add(parent, tag, text, className = "") {
  const child = Object.assign(document.createElement(tag), { textContent: text, className });
  parent.append(child);
  return child;
}

async function showOutcome(id) {
  for (let looks = 0; looks < 120; looks++) {
    const { result, error, citations } = await request(`v1/tasks/${id}`);
    if (result || error) return write({ type: "reply", text: result || error, citations });
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

function addChoices(turn, approval) {
  const row = add(turn, "div", "", "row");
  row.id = approval;
  for (const [label, className] of [["Approve", ""], ["Deny", "quiet"]]) {
    add(row, "button", label, className).onclick = async () => {
      try {
        const decided = await request(`v1/approvals/${approval}`, { decision: label });
        row.textContent = `You ${decided.state} it.`;
        call?.interrupt();
        if (decided.state === "approved") await showOutcome(decided.task_id);
      } catch (error) {
        row.textContent = error.message;
      }
    };
  }
}

function write({ type, text, citations = [], approval, resumes }) {
  const last = turns.lastElementChild;
  if (last?.className === "draft" && ["draft", "reply"].includes(type)) last.remove();
  const replaced = resumes && [...turns.querySelectorAll(".heard")].at(-1);
  if (replaced) replaced.remove();
  const turn = add(turns, "li", text, type);
  const isQuoted = citations.some(({ attribution }) => text.includes(`${attribution}: “`));
  for (const { attribution, quote } of isQuoted ? [] : citations) {
    add(turn, "blockquote", `${attribution}: “${quote}”`);
  }
  if (approval) addChoices(turn, approval);
  turn.scrollIntoView({ block: "end" });
}

// For when her own voice is out of reach. The browser's other voices send the text to its maker.
function sayHere(text) {
  const voice = window.speechSynthesis?.getVoices().find((one) => one.localService && /^en/.test(one.lang));
  if (!voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice });
  const muted = call ?? {};
  muted.isMuted = true;
  utterance.onend = utterance.onerror = () => (muted.isMuted = false);
  speechSynthesis.speak(utterance);
}

function hangUp(problem) {
  call?.close();
  call = null;
  element("orb").style.removeProperty("--level");
  enter("off");
  show(problem);
}

const on = {
  message(message) {
    const state = { ready: "listening", flush: "hearing", heard: "thinking", done: "listening" };
    if (state[message.type]) enter(state[message.type]);
    if (message.type === "voiceless") sayHere("My voice isn't working.");
    if (message.type === "settled") element(message.approval)?.remove();
    if (message.text) write(message);
  },
  sound: (isPlaying) => enter(isPlaying ? "speaking" : "listening"),
  level: (level) => element("orb").style.setProperty("--level", Math.sqrt(Math.max(level, 0))),
  ended(code, reason) {
    hangUp(reason || "The connection to Annie was lost.");
    if (code !== 1000) sayHere("I've lost the connection.");
  },
};

element("orb").onclick = async () => {
  if (call) return call.interrupt();
  if (!window.isSecureContext) return show(INSECURE);
  const opening = (call = new Call(on));
  enter("connecting");
  show();
  try {
    await request("v1/creatures"); // A refused socket does not tell a page why.
    if (call === opening) await opening.open(sessionStorage.getItem("token"));
  } catch (error) {
    if (call === opening) hangUp(MICROPHONE_PROBLEMS[error.name] ?? error.message);
  }
};
element("hush").onclick = () => call?.interrupt();
element("hang-up").onclick = () => hangUp();
element("sign-in").onsubmit = async (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", element("token").value.replace(/[^!-~]/g, ""));
  element("token").value = "";
  await request("v1/creatures").then(
    () => show(),
    (error) => show(error.message),
  );
};

show(window.isSecureContext ? "" : INSECURE);
