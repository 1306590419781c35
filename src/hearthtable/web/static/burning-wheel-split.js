// In a volley, the GM's tap on a split also rolls it, unless there are faces to type.
document.addEventListener("click", (event) => {
  const stop = event.target.closest(".at-a-tap .split label")?.control;
  if (!stop || document.body.classList.contains("rolls-own")) return;
  event.preventDefault();
  stop.click();
  stop.form.querySelector("button.primary").click();
});
