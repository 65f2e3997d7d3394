export { Analysis, type Inquiry, type Subject } from './analysis';
export * from './indentation';
export * from './locations';
export * from './source-text';
export type { Source } from './sources';
export { sweep, type Swept } from './sweep';
