// Requests to the server. Each failure is an Error whose message is a sentence for the user.

export async function request(path, method = "GET", body = undefined, signal = undefined) {
  const response = await fetch(`api/${path}`, { method, body, signal }).catch(() => {
    throw new Error("mazevision cannot be reached. Check that it is still running.");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  const sentence = isJson ? (await response.json()).error : await response.text();
  throw Object.assign(new Error(sentence), { status: response.status });
}

export const requestJson = async (...parts) => (await request(...parts)).json();

export const pictureAddress = (page, kind) => `api/pages/${page.id}/${kind}?edition=${page.edition}`;
