// The style sheet of a report's page. Its colours are the viewer's.
#pragma once

#include <string_view>

namespace crewpilot::review {

inline constexpr std::string_view kReportStyle = R"(
:root { color-scheme: dark; }
body { background: #0d1118; color: #e8ecf4; max-width: 1180px; overflow-wrap: anywhere; }
h1 { font-size: .85rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; color: #5cc8ff; margin: 0; }
h2 { font-size: 1.9rem; line-height: 1.2; margin: .3rem 0 0; }
section + section { margin-top: 4rem; border-top: 1px solid #273042; padding-top: 2rem; }
h3 { font-size: 1.15rem; margin: 2rem 0 .6rem; }
h4 { font-size: .75rem; letter-spacing: .06em; text-transform: uppercase; color: #8e99af; margin: 0 0 .3rem; }
p { margin: .2rem 0; }
figure { margin: 0; }
figcaption, .note, th, summary { color: #8e99af; font-weight: 400; }
figcaption { font-size: .85rem; margin-top: .4rem; }
summary { cursor: pointer; }
.card { background: #171d29; border-radius: 10px; padding: 14px 16px; margin: 0 0 12px; min-width: 0; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr)); gap: 0 12px; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 0 12px; }
.tiles b { display: block; font-size: 1.45rem; }
.role0 { color: #5cb4ff; }
.role1 { color: #ff8f4d; }
.caution { color: #ffc846; }
.finding { display: flex; gap: 18px; align-items: center; }
.finding strong { display: block; font-size: 1.05rem; }
.finding:first-of-type { box-shadow: inset 4px 0 #ff5c6e; }
.finding:first-of-type strong { font-size: 1.35rem; line-height: 1.3; }
.cost { flex: 0 0 5.6rem; text-align: center; font-size: .8rem; line-height: 1.25; color: #8e99af; }
.cost b { display: block; font-size: 1.9rem; color: #ff5c6e; }
pre { background: #0d1118; color: #b4bdd0; border-radius: 6px; padding: .5rem .7rem; margin: .5rem 0 0;
      font-size: .78rem; white-space: pre-wrap; user-select: all; }
.sheet > summary { font-size: 1.1rem; color: #e8ecf4; }
.parts { columns: 300px; column-gap: 32px; margin-top: .8rem; }
.part { break-inside: avoid; padding-bottom: 1rem; font-size: .9rem; }
.bar { display: flex; justify-content: space-between; gap: 1rem; margin-top: 3px; padding: 1px 8px; border-radius: 4px;
       background: linear-gradient(90deg, var(--tone) var(--share), #1e2635 0); --tone: #2c5674; }
.bar span + span { white-space: nowrap; font-variant-numeric: tabular-nums; }
.good { --tone: #27604c; }
.bad { --tone: #6e3444; }
.wide { overflow-x: auto; }
.wide > * + * { margin-top: 1.2rem; }
th, td { border-color: #273042; padding-inline: .5rem; white-space: pre; }
td:last-child { white-space: normal; min-width: 7rem; }
.facts td { padding-block: 0; border: 0; vertical-align: top; }
.facts td:first-child { color: #8e99af; }
.matrix td, .matrix td:last-child { white-space: pre; text-align: right; min-width: 0; }
.matrix tr:first-child th { text-align: right; }
svg { display: block; fill: #b4bdd0; }
.heat { position: relative; background: #0d1118 0 0 / 100% 100%; border-radius: 6px; }
.heat img { display: block; width: 100%; mix-blend-mode: screen; image-rendering: auto; }
.heat svg { position: absolute; inset: 0; width: 100%; height: 100%; fill: #e8ecf4; stroke: #0d1118;
            stroke-linejoin: round; paint-order: stroke; text-anchor: middle; }
)";

}  // namespace crewpilot::review
