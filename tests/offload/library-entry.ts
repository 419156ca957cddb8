export * from 'boxwood-bvh';
export * from 'boxwood-bvh/worker';
