-- Holds a map of lists, so that its heap is mostly the libraries' constructors.
module Main (main, Entry (..)) where

import qualified Data.Map.Strict as Map
import System.Mem (performGC)

data Entry = Entry !Int !Int

main :: IO ()
main = do
  let index = Map.fromListWith (++) [(n `mod` 40009, [Entry n n]) | n <- [1 .. 150000 :: Int]]
  print (sum (map length (Map.elems index)))
  mapM_ (const performGC) [1 .. 5 :: Int]
  print (sum [a + b | Entry a b <- concat (Map.elems index)])
