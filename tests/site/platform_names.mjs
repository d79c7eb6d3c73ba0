// Prints [owner, name] for each part of the browser's platform that the theme's scripts name.

import { resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";

const api = new API({ cwd: process.cwd() });
const [project] = api.createSnapshot({ openProjects: [resolve("tsconfig.json")] }).getProjects();
const { program, checker } = project;

/** A key in an object, such as `role` in `make("p", { role })`, means what its context says. */
function symbolOf(name) {
  const object = name.parent.name === name && name.parent.parent;
  if (object?.kind !== SyntaxKind.ObjectLiteralExpression) return checker.getSymbolAtLocation(name);
  const wanted = checker.getContextualType(object);
  return wanted && checker.getPropertyOfType(checker.getNonNullableType(wanted), name.text);
}

const used = [];
function visit(node) {
  const declared = node.kind === SyntaxKind.Identifier && symbolOf(node)?.declarations[0];
  const isPlatform = declared && /\/lib\.[\w.]+\.d\.ts$/.test(declared.path);
  const { name, parent } = isPlatform ? declared.resolve() : {};
  if (name) {
    // A static member is declared in the type of a variable, and any other in an interface.
    used.push([(parent.name ?? parent.parent?.name)?.text ?? "", node.text]);
  }
  node.forEachChild(visit);
}
for (const file of program.getSourceFileNames()) {
  if (file.includes("/theme/js/")) visit(program.getSourceFile(file));
}
console.log(JSON.stringify(used));
api.close();
