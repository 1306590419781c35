// Mistakes are reported by file and line: tell the server the file's name, and go to the line.

document.addEventListener("submit", ({ target: form }) => {
  const name = form.querySelector("[type=file]")?.files[0]?.name.slice(-100);
  if (name) form.dataset.command = JSON.stringify({ ...JSON.parse(form.dataset.command), name });
}, { capture: true });

const editor = document.querySelector("textarea.toml");

function selectLine(number) {
  const text = editor.value;
  const lines = text.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  // Lines wrap, so only the height of the text above says how far to scroll.
  editor.value = text.slice(0, start);
  const above = editor.scrollHeight;
  editor.value = text;
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  editor.scrollTop = above > editor.clientHeight ? above - editor.clientHeight / 2 : 0;
}

if (editor?.form) {
  new MutationObserver(() => {
    const found = editor.form.querySelector(".refusal")?.textContent.match(/, line (\d+)/);
    if (found) selectLine(Number(found[1]));
  }).observe(editor.form, { childList: true });
}
