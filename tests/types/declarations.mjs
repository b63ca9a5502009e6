// The package's TypeScript declarations, as the compiler sees them.
import ts from 'typescript';

const entry = 'bindings/js/index.ts';
const program = ts.createProgram([entry], {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
  types: [],
});
export const checker = program.getTypeChecker();
const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));

export function exportedType(name) {
  const symbol = exported.find((each) => each.name === name);
  return symbol && checker.getDeclaredTypeOfSymbol(symbol);
}

/** The alternatives of a union. A type parameter stands for its constraint. */
export function partsOf(type) {
  if (type.isTypeParameter()) return partsOf(type.getConstraint() ?? checker.getUnknownType());
  return type.isUnion() ? type.types.flatMap(partsOf) : [type];
}
