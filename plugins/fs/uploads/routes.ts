import type { Route } from '../../../src/sdk';

export const uploadRoutes: Route[] = [];
