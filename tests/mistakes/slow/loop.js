// TLE: goes to this line
let x = 1;
for (let i = 0; i < 1e10; i++) x = (x * 31 + i) % 1009; // here
console.log(x);
