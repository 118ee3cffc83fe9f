// Stands where Tauri's own script would, and carries the same calls over HTTP.

const page = location.pathname.split("/")[1];
const events = new EventSource(`/events/${page}`);
const opened = new Promise((resolve) => events.addEventListener("open", resolve));

/**
 * @param {string} command
 * @param {object} [args]
 * @returns {Promise<unknown>}
 */
async function invoke(command, args = {}) {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(`/call/${page}/${command}`, {
    method: "POST",
    headers,
    body: JSON.stringify(args),
  });
  if (!reply.ok) throw await reply.json();
  return reply.headers.get("Content-Type") === "application/json" ? reply.json() : reply.arrayBuffer();
}

/**
 * @param {string} name
 * @param {() => void} listener
 */
async function listen(name, listener) {
  events.addEventListener("message", ({ data }) => data === name && listener());
  await opened;
}

const webviewWindow = { getCurrentWebviewWindow: () => ({ listen }) };
Object.assign(window, { __TAURI__: { core: { invoke }, webviewWindow } });
