export * from './diagnostics';
export * from './report';
