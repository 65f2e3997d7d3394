export * from './changes';
export type * from './operation';
