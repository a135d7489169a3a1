/** Loaded only when an ordinary build is opened from file://, where browsers run none of its modules. */

{
  const explain = () => {
    const note = document.createElement("p");
    note.className = "ts-unserved";
    note.setAttribute("role", "alert");
    note.innerHTML =
      "This copy was built for a web server, so its links, search and calculators do not work from a folder. " +
      "Run <code>tableside serve</code> to view it, or <code>tableside pack --out DIR</code> " +
      "for a copy that opens by double-click.";
    document.querySelector("article")?.prepend(note);
    document.documentElement.dataset.offline = "unavailable";
    for (const part of document.querySelectorAll("article [data-state]")) {
      part.setAttribute("data-state", "failed");
      // The starting result must not seem to answer other inputs.
      for (const field of part.querySelectorAll("input, select, textarea, button")) field.setAttribute("disabled", "");
    }
  };
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", explain);
  else explain();
}
