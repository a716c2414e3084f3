// says: limit is 128 MB
const held = Array.from({ length: 100 }, () => new Array(1e6).fill(0.5));
console.log(held.length);
