/** The one script that every page loads. */

import { startContents } from "./contents/start.js";
import { addFeature, enhance } from "./features.js";
import { startFights } from "./fight/start.js";
import { startOffline } from "./offline/offline.js";
import { startAhead } from "./python/ahead.js";
import { startRouter } from "./router.js";
import { startRulings } from "./rulings/start.js";
import { startPins } from "./screen/start.js";
import { startSearch } from "./search/start.js";
import { startKeeping } from "./storage/keeping.js";
import { startDice } from "./table/start.js";
import { startTaps } from "./taps.js";
import { startTerms } from "./terms/start.js";
import { startTray } from "./tray/start.js";

const calculator = () => import("./calculator/calculator.js");
addFeature("form[data-calculator]", calculator);
addFeature(".ts-table", () => import("./table/table.js"));
addFeature(".ts-screen", () => import("./screen/screen.js"));
addFeature("[data-tracker]", () => import("./fight/tracker.js"));
addFeature("[data-characters]", () => import("./fight/characters.js"));

startTaps();
startContents();
startSearch();
startTerms();
startTray();
startRulings();
startPins();
startDice();
startFights();
startRouter(() => enhance(document.body));
startOffline();
startKeeping();
startAhead(calculator);
