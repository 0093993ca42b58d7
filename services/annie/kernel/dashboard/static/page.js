const element = (id) => document.getElementById(id);

function show(problem = "") {
  const signedIn = sessionStorage.getItem("token") !== null;
  element("sign-in").hidden = signedIn;
  element("chat").hidden = !signedIn;
  element("problem").textContent = problem;
  element(signedIn ? "message" : "token").focus();
}

async function call(path, body) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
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

show();
