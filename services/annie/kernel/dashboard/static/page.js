const element = (id) => document.getElementById(id);

function show(problem = "") {
  const signedIn = sessionStorage.getItem("token") !== null;
  element("sign-in").hidden = signedIn;
  element("chat").hidden = !signedIn;
  element("problem").textContent = problem;
  element(signedIn ? "message" : "token").focus();
  refreshLevel();
}

let levelsAsked = 0;

// Only the reply to the latest question is shown: an earlier one may arrive after it.
async function showLevel(order) {
  const asked = ++levelsAsked;
  const listening = await call("v1/listening", order, order && "PUT");
  if (asked !== levelsAsked) return;
  element("listening").dataset.level = element("level").value = listening.level;
  element("level-now").textContent = listening.description;
}

function refreshLevel() {
  if (sessionStorage.getItem("token") === null || element("level").disabled) return;
  showLevel().catch(() => (element("level-now").textContent = "Annie does not answer."));
}

async function call(path, body, method = body ? "POST" : "GET") {
  const response = await fetch(path, {
    method,
    headers: { Authorization: `Bearer ${sessionStorage.getItem("token")}` },
    body: body && JSON.stringify(body),
  });
  if (response.status === 401) {
    sessionStorage.removeItem("token");
    throw new Error("That is not this Annie's token.");
  }
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.detail);
  return reply;
}

// Remembered words are only ever set as text.
function add(parent, tag, text, className = "") {
  const child = Object.assign(document.createElement(tag), { textContent: text, className });
  parent.append(child);
  return child;
}

function onSubmit(form, input, handle) {
  element(form).addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = element(input).value.trim();
    element(input).value = "";
    try {
      await handle(text);
      show();
    } catch (error) {
      show(error.message);
    }
  });
}

onSubmit("sign-in", "token", async (token) => {
  sessionStorage.setItem("token", token.replace(/[^!-~]/g, ""));
  await call("v1/creatures");
});

onSubmit("ask", "message", async (message) => {
  add(element("turns"), "li", message, "asked");
  const answer = await call("v1/chat", { message, channel: "dashboard" });
  const turn = add(element("turns"), "li", answer.reply, "answer");
  for (const citation of answer.backend ? answer.citations : []) {
    add(turn, "blockquote", `${citation.attribution}: “${citation.quote}”`);
  }
  element("ask").scrollIntoView();
});

element("level").addEventListener("change", async ({ target }) => {
  target.disabled = true;
  const problem = await showLevel({ level: target.value }).catch((error) => error.message);
  target.disabled = false;
  show(problem);
});

setInterval(refreshLevel, 5000);
show();
