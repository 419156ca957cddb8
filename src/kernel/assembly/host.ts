// Calls into TypeScript.

/** Tests a primitive. Returns the distance to search from now on, or less than 0 to stop. */
export declare function visitPrimitive(id: u32): f64;

/** Says how many primitives are in their leaves. */
export declare function reportPlaced(count: u32): void;
