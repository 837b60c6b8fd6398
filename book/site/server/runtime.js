// The served site's runtime: a page's widgets live in a kernel, held for as long as one WebSocket.

export const persistent = false;

const PING_MS = 2000;
const MOST_PINGS_UNANSWERED = 3;

function startVoila(html) {
  // It waits for the page's load event, which has passed by the time that a kernel is ready.
  const listen = window.addEventListener.bind(window);
  window.addEventListener = (type, listener, options) =>
    type === "load" && document.readyState === "complete" ? setTimeout(listener) : listen(type, listener, options);
  const parts = document.createRange().createContextualFragment(html);
  for (const output of parts.querySelectorAll("[data-fills]")) {
    document.querySelector(`[data-stock-widget="${output.dataset.fills}"]`)?.append(output);
  }
  parts.querySelector("iframe").onload = takeIcons;
  document.body.append(parts);
}

// Buttons' icons come with all of Voila's styles, which would restyle the page, so those load in a frame.
function takeIcons({ target: frame }) {
  const styles = [...frame.contentDocument.querySelectorAll("style")];
  document.head.append(...styles.filter((style) => style.textContent.includes("Font Awesome Free")));
  frame.remove();
}

export function connect(page, host) {
  if (!page.cells.length) return { close() {} };
  // Voila's front end starts only once in a document.
  if (document.getElementById("jupyter-config-data")) return location.reload();

  const address = new URL(`../live/${page.language}/${page.address}`, import.meta.url);
  const socket = new WebSocket(address.href.replace(/^http/, "ws"));
  let receivers = [];
  let notice = "failed";
  let unanswered = 0;
  let unsentBytes = 0;

  const sender = (panel) => (data) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify({ panel, data }));
  socket.onmessage = (event) => {
    unanswered = 0;
    if (event.data === "pong") return;
    const message = JSON.parse(event.data);
    if (message.panels) {
      notice = "lost";
      receivers = message.panels.map((state, panel) => host.attach(panel, state, sender(panel)));
      if (message.stock) startVoila(message.stock);
    } else if (message.data) receivers[message.panel](message.data);
    else if (!receivers.length) notice = message.notice;
  };
  socket.onclose = giveUp;

  // The server answers, not the kernel, which may be busy. Pings are counted rather than timed, as a tab may sleep.
  const pinging = setInterval(() => {
    // A ping waits behind a file that is on its way.
    if (socket.bufferedAmount < unsentBytes) unanswered = 0;
    unsentBytes = socket.bufferedAmount;
    if (++unanswered > MOST_PINGS_UNANSWERED) giveUp();
    else if (socket.readyState === WebSocket.OPEN) socket.send("ping");
  }, PING_MS);

  function giveUp() {
    close();
    host.notice(notice);
  }

  function close() {
    clearInterval(pinging);
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  // A page kept for the Back button must not keep its kernel, so it starts afresh when shown again.
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return { close };
}
