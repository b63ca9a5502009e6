// Fetched only when marks are downloaded. Naming the one function leaves the file readers out.
export { toCsv } from 'bayeskit/table';
