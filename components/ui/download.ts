export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  // The browser reads the URL only after this task.
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
