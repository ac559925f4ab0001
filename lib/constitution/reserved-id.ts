/** Ids of the core's own findings, which no pack may pass itself off as. */
export const RESERVED_ID = /^([CS]-\d+|world|rejected|pin|court)$/i;
