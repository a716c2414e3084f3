// says: TypeError
console.log(null.length);
