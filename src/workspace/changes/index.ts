export * from './changes';
export type * from './operation';
export * from './report';
