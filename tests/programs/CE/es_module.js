import fs from "fs";
console.log(3);
