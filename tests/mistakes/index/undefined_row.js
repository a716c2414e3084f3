// RE: TypeError
const grid = [[1]];
console.log(grid[1][0]); // here
