// Requests to the server. Each failure is an Error whose message is a sentence for the user.
// One that `isPassing` may well succeed if it is tried again.

const UNREACHED = "There is no connection to mazevision.";
export const HOLD_UPS = [423, 507]; // hidden from guests; no room. These last until the user acts.
const PASSING = [403, 409, ...HOLD_UPS]; // no token; not ready
export const RETRY_MS = 2000;
const underWay = new Set();

/** A connection that is cut may give no sign of it, and its requests would wait for minutes. */
export const dropConnections = () => underWay.forEach((connection) => connection.abort());

/** Return the reply's `headers`, and its `content` as JSON or a Blob. The `stopper` can abort it. */
export async function request(path, method = "GET", body = null, stopper = null) {
  const connection = new AbortController();
  let response, content;
  underWay.add(connection);
  if (stopper?.signal.aborted) connection.abort();
  if (stopper) stopper.signal.onabort = () => connection.abort();
  try {
    response = await fetch(`api/${path}`, { method, body, signal: connection.signal });
    const isJson = response.headers.get("content-type") === "application/json";
    content = await (isJson ? response.json() : response.blob());
  } catch {
    throw Object.assign(new Error(UNREACHED), { isPassing: true });
  } finally {
    underWay.delete(connection);
  }
  const { ok, status, headers } = response;
  if (ok) return { content, headers };
  const isStopping = status >= 500 && !content.error;
  const sentence = isStopping ? UNREACHED : (content.error ?? (await content.text()));
  throw Object.assign(new Error(sentence), { status, isPassing: isStopping || PASSING.includes(status) });
}
