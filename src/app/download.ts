/** Hands a JSON document to the browser as a download. */
export function download(name: string, json: string): void {
  const href = `data:application/json,${encodeURIComponent(json)}`;
  Object.assign(document.createElement('a'), { href, download: name }).click();
}
