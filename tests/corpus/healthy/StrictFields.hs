-- LazyFields, mended.
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Work

data Stats = Stats {count :: !Int, total :: !Int}

main :: IO ()
main = print (sum [total s `div` count s | s <- Map.elems (foldl' add Map.empty [1 .. 400000])])
  where
    add table i = Map.insertWith merge (hash i `mod` 20000) (Stats 1 (work 10 i)) table
    merge a b = Stats (count a + count b) (total a + total b)
