const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ").map(Number);
const deep = (n) => (n ? deep(n - 1) + 0 : a + b);
console.log(deep(100000));
