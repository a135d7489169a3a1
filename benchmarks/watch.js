/** Runs before each page's own scripts. Promises the moments that the benchmarks time, and adds up layout shift. */

globalThis.calculatorReady = () =>
  new Promise((resolve) => {
    const watcher = new MutationObserver((changes) => {
      if (changes.some(({ target }) => target.matches("[data-calculator][data-state=ready]"))) {
        resolve(performance.now());
      }
    });
    watcher.observe(document, { subtree: true, attributeFilter: ["data-state"] });
  });
globalThis.firstReady = calculatorReady();

globalThis.firstPaint = new Promise((resolve) => {
  new PerformanceObserver((list) => {
    for (const entry of list.getEntriesByName("first-contentful-paint")) resolve(entry.startTime);
  }).observe({ type: "paint", buffered: true });
});

globalThis.layoutShift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) globalThis.layoutShift += entry.value;
}).observe({ type: "layout-shift", buffered: true });
