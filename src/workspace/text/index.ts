export * from './encoding';
export * from './text';
