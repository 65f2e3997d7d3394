export * from './ignore-rules';
export * from './ripgrep';
export * from './sort';
export * from './walk';
