export * from './ignore-rules';
export * from './walk';
