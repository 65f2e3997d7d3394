export * from './changes';
export type * from './operation';
export * from './report';
export { pace } from './pace';
export { countLines, countLinesInSlices } from './short-diff';
export { splicesBetween, withLineFeeds } from './splices';
