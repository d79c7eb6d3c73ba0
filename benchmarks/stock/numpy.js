// Starts Pyodide and loads NumPy, as its manual says to for the quickest start, and uses it once.

import { loadPyodide } from "./pyodide/pyodide.mjs";
import wheel from "./wheel.js";

const pyodide = await loadPyodide({ packages: [new URL(wheel, location.href).href] });
postMessage(
  pyodide.runPython("import numpy as np\nrepr(np.linalg.solve([[2, 1], [1, 3]], [3, 5]))"),
);
