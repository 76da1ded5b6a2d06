module.exports = (quantities) =>
  require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const [id, name, ...words] = line.split(" ");
    console.log(`= ${id} ${name in quantities ? quantities[name](...words.map(Number)) : "skip"}`);
  });
