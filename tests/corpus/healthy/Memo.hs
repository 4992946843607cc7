-- A memo table over a finite set of keys fills ever more slowly.
import Data.List (foldl')
import qualified Data.IntMap.Strict as IntMap
import Work

main :: IO ()
main = print (IntMap.size (foldl' visit IntMap.empty [1 .. 400000]))
  where
    visit table i = IntMap.insert (hash i `mod` 100000) (work 10 i) table
