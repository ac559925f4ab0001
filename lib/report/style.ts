import { markup } from "./html";

export const STYLE = markup`<style>
@page { size: A4 landscape; margin: 14mm; @bottom-right { content: counter(page) " of " counter(pages); font: 8pt sans-serif } }
body { margin: 2rem auto; padding: 0 1rem; max-width: 72rem; font: 14px/1.45 system-ui, sans-serif; color: #18181b; background: #fff; font-variant-ligatures: none; overflow-wrap: break-word }
h1 { font-size: 1.5em; margin: 0 0 .5em }
h2 { font-size: 1.15em; margin: 1.5em 0 .4em; break-after: avoid }
h3 { font-size: 1em; margin: 1.2em 0 .3em; break-after: avoid }
p { margin: .4em 0 }
h2 + p, h3 + p { break-after: avoid }
code, pre { font: .88em/1.45 ui-monospace, monospace; overflow-wrap: anywhere }
pre { white-space: pre-wrap; margin: .4em 0; padding: .6em .8em; border: 1px solid #cfcfd5; border-radius: 4px }
u { text-decoration-style: dotted }
bdi { white-space: pre-wrap; overflow-wrap: anywhere }
td { overflow: clip }
mark { font: .8em ui-monospace, monospace; border: 1px solid; border-radius: 3px; padding: 0 2px; color: #855000; background: #fef5df }
small { font-size: .92em; color: #5e5e68 }
dl { display: grid; grid-template-columns: 10em minmax(0, 1fr); gap: .2em 1em; margin: .6em 0 }
dt { color: #5e5e68 }
dd { margin: 0 }
table { width: 100%; border-collapse: collapse }
th, td { padding: .3em .8em .3em 0; text-align: left; vertical-align: top; border-bottom: 1px solid #e4e4e7 }
th { font-weight: 600; border-color: #18181b }
tr, dl, .whole { break-inside: avoid }
b { font-weight: 600 }
.verdict { padding: .6em .9em; border: 2px solid; border-radius: 4px; font-size: 1.1em }
.good { color: #146c37 } .wait { color: #855000 } .stop { color: #b4232a }
.checks th:nth-child(-n + 2) { width: 8em }
.cases { overflow-x: auto }
.cases table { table-layout: fixed; min-width: 50em }
.cases th:nth-child(1) { width: 7em } .cases th:nth-child(2) { width: 29% } .cases th:nth-child(3) { width: 11% }
@media print { body { margin: 0; padding: 0; max-width: none; font-size: 9pt } .cases { overflow: visible } details:not([open]) { display: none } }
</style>`;
