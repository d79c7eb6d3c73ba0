// Starts what every page has once, and mounts its lesson.

import { one } from "./dom.js";
import { mount } from "./mount.js";
import { startPage } from "./page/index.js";
import { startSymbols } from "./page/symbols.js";
import { mountPlace, startProgress } from "./progress/display.js";
import { Scope } from "./scope.js";
import { settings } from "./settings.js";

const origin = { lesson: settings.lesson ?? "", base: document.baseURI };
// A demo in an answer key is a picture, whatever the reader has done with it in the lesson.
if (!document.querySelector(".answer-key")) mount(one("main"), origin);
new Scope(document.body, origin, [startSymbols, startProgress, mountPlace, startPage]);
dispatchEvent(new Event("tinkerbook:ready"));
