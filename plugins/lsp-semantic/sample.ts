/** The project that the examples of the language tools run in. */
export const sample = {
  'tsconfig.json': '{ "compilerOptions": { "strict": true, "lib": ["es5"] } }\n',
  'shapes.ts':
    '/** The area of a rectangle. */\nexport function area(width: number, height: number) {\n  return width * height;\n}\n',
  'room.ts': "import { area } from './shapes';\n\nexport class Room {\n  floor() {\n    return area(3, 4);\n  }\n}\n",
};
