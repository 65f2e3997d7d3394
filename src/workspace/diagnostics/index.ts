export * from '../languages';
export * from './diagnostics';
export * from './report';
